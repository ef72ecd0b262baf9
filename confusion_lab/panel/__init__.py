"""The live panel, the routes that feed it, and the Streamlit parts that every page shares."""
