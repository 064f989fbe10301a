// What the engine tells the page. The modules beside `script/` write it, from the side's view alone.

/** @typedef {[number, number]} Square */
/**
 * @typedef {object} Place A star, or any other square.
 * @property {Square} at
 * @property {string} label As an order says it.
 * @property {string[]} facts
 * @property {number} [number] Only a star has one.
 * @property {"ours" | "enemy" | "unowned"} [owner] As last seen.
 * @property {boolean} [major] One of the two homes that cannot be taken.
 * @property {number} [gu] Those that stand or have landed there, less any besiegers.
 * @property {number} [needs] The GU that would win it.
 */
/**
 * @typedef {object} Zone
 * @property {string} name
 * @property {Square[]} squares
 * @property {boolean} closed
 * @property {string} kind
 */
/**
 * @typedef {object} Ship
 * @property {number} number
 * @property {string} type
 * @property {number | null} speed Null in tow.
 * @property {number} gu With each SGU as 4.
 * @property {number} sgu
 * @property {number} room
 */
/**
 * @typedef {object} Fleet
 * @property {string} name
 * @property {string} words The name as an order must write it.
 * @property {Square} at
 * @property {Ship[]} ships
 * @property {string[]} roster
 * @property {string[]} tasks
 * @property {string} programme The tasks as the report prints them, with the whole of their loop.
 * @property {string} standing
 * @property {string[]} avoid Its own `avoid` orders, which come after the side's.
 * @property {boolean} armed
 * @property {boolean} damaged
 * @property {boolean} grabbed
 * @property {string} detained Why its moves cannot be foreseen, if they cannot.
 * @property {string} course The engine's forecast of its tasks: a digit a step, clockwise from 0 for north.
 * @property {[Square, number][]} arrivals With their weeks.
 */
/**
 * @typedef {object} Yard
 * @property {Square} at
 * @property {number} stock In quarters of an MT, as all money is.
 * @property {boolean} pooled The pool can be spent there.
 * @property {Record<string, number>} waiting Cargo that need not be bought.
 */
/**
 * @typedef {object} Design
 * @property {string} name
 * @property {string} code
 * @property {string} kind
 * @property {string} fleet A name for a fleet of them.
 * @property {number} price
 * @property {number} factor
 * @property {number} speed
 * @property {number} range
 * @property {number} beams
 * @property {number} hold
 * @property {number} from The first week in which it can be built.
 */
/**
 * @typedef {object} Warship An own ship on a battle board.
 * @property {number} number
 * @property {string} type
 * @property {Square} at
 * @property {number | null} heading In degrees.
 * @property {number} points
 * @property {number} guns
 * @property {number} factor
 * @property {number} range
 * @property {number} beams
 * @property {number} gu
 * @property {boolean} landed
 * @property {string} fixed Why it cannot move, if it cannot.
 */
/**
 * @typedef {object} Contact
 * @property {number} number
 * @property {string} title
 * @property {Square} at
 * @property {number | null} heading
 * @property {boolean} fragile
 * @property {number} factor The most that a ship of its size can have left.
 * @property {number} guns The most that it was seen to fire.
 */
/**
 * @typedef {object} Battle
 * @property {string} title
 * @property {Square} at On the chart.
 * @property {boolean} fighting False for a meeting, which may not come to blows.
 * @property {Square[]} stars Every square of them.
 * @property {Square[]} planets
 * @property {Square[]} offal
 * @property {Square[]} walls The boards that cannot be entered.
 * @property {Warship[]} ships
 * @property {Contact[]} contacts
 */
/** @typedef {{name: string, guns: number, defence: number, hits: (number | string)[]}} OddsRow */
/** @typedef {{title: string, choices: [string, string][]}} Menu Each choice is a label and a clause. */
/**
 * @typedef {object} Orders
 * @property {string[]} header
 * @property {string} draft The name under which the browser keeps the draft.
 * @property {string} subject
 * @property {string} file
 * @property {string} referee His address, if it is known.
 * @property {"mail" | "practice" | "reading"} use
 * @property {number} week The first that these orders are for.
 * @property {Record<string, string>} phrases With their blanks in braces.
 * @property {string[]} inPlace The tasks that are meant for where a journey ends.
 * @property {string[]} last The tasks after which no other is reached.
 * @property {Menu[]} menus
 * @property {string[]} words For completion.
 * @property {Design[]} designs
 * @property {Record<string, number>} cargo Prices.
 * @property {Yard[]} yards
 * @property {number} pool
 * @property {{number: number, words: string, due: string}[]} recurring `due` is what it does in the first week.
 * @property {string[]} avoid The side's `avoid` orders.
 * @property {string} standing
 * @property {string[]} taken Names that a new fleet should not have.
 * @property {Battle[]} battles
 * @property {{size: number, beams: number, odds: OddsRow[], zeroIsTop: boolean, combine: boolean}} board
 */
/**
 * @typedef {object} Data
 * @property {number} scale SVG units to a square.
 * @property {Square} size
 * @property {Square} home
 * @property {Place[]} places
 * @property {Zone[]} zones
 * @property {{at: Square, text: string}[]} sightings The recent ones.
 * @property {Fleet[]} fleets
 * @property {Orders} orders
 */

/** @type {Data} */
export const data = JSON.parse(document.getElementById("page-data")?.textContent ?? "");
export const orders = data.orders;
export const takesOrders = orders.use !== "reading";
