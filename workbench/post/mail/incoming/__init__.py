"""Orders as they arrive in files and mails."""
