"""The first screen of the report: how the war stands, the news, and what needs a decision."""
