"""What the referee and his postmaster both do with mail: filing, sending, deadlines, questions and status."""
