"""What may leave the machine: the one filter on records, for exports and the server."""
