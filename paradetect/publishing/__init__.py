"""Model cards and uploads. It sits below the models, whose `push_to_hub` uses it, and knows none of them."""
