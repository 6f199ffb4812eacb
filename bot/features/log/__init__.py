"""The record of every roll: reading it, exporting it, correcting it and weighing it."""
