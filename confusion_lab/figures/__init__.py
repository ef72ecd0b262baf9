"""Pictures and controls, as HTML from autoescaped templates and as Plotly figures."""
