"""Tags and topics for pages, from what people decided, where the pages lie, and what they say."""
