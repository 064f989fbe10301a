"""From guidelines and one side's view to plots for a battle turn."""
