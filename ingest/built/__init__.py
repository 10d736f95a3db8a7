"""Reads the HTML that a site's generator wrote."""
