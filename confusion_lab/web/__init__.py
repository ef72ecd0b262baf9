"""The Streamlit host: navigation, the component, the routes, and uploads in memory."""
