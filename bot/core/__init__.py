"""What every feature stands on: records, the unit of work, audiences, rolling, flows, history and archives."""
