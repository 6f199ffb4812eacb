"""The tables, the transaction and the queries. It stores JSON text, and knows none of the types in it."""
