"""Use cases: who may, what the rules say, what is saved. Plain ids in, frozen results out."""
