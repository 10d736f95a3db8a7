"""What each generator makes of a source: its settings, addresses, anchors and link forms."""
