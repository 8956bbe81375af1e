"""Rules over any text: prices, topics, language, plain text and names."""
