"""The Gradio app, one module a tab, and its export as a Space."""
