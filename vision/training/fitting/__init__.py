"""The networks, what each is taught, and the loop that trains them."""
