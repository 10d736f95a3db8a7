"""Rules for APIs and pages."""
