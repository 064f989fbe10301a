"""All that one side knows. No record here has a field for a secret."""
