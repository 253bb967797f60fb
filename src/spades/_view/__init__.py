"""What one seat may see of a match: as values, as JSON, as text and as a picture."""
