"""The pages. A view parses a request, calls the game and renders the result."""
