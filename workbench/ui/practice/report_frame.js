// Shows report.html in a frame, and passes the draft between it and the kernel. report_frame.py is the other half.
export default {
  render({ model, el }) {
    const ended = new AbortController();
    const tab = `${Math.random()}`;
    let [frame, key] = [];

    const tell = () => frame.contentWindow?.postMessage({ draft: model.get("draft").text }, "*");

    // A new frame each time: another page in the old one would add a step to the browser's Back.
    function show() {
      frame = Object.assign(document.createElement("iframe"), { className: "sc-report", title: "Your report" });
      frame.sandbox = "allow-scripts";
      frame.onload = tell;
      ({ html: frame.srcdoc, key } = model.get("page"));
      el.replaceChildren(frame);
    }

    // As a message and not a trait, which could be held back until after a press.
    function hear({ source, data }) {
      if (source === frame.contentWindow && typeof data?.draft === "string") {
        model.send({ text: data.draft.toWellFormed(), key, tab });
      }
    }

    addEventListener("message", hear, { signal: ended.signal });
    model.on("change:page", show);
    model.on("change:draft", () => model.get("draft").tab === tab || tell());
    show();
    return () => ended.abort();
  },
};
