"""Phase 4: fleets work through their tasks and move on the chart."""
