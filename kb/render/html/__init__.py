"""An entry as HTML, for the static page and the server's alike."""
