"""Everything that waits for someone. One engine runs all flows, and a feature supplies the procedure for its kind."""
