"""What kb knows about text, wherever it comes from: language, width, formulas, harmless output."""
