"""The course as any host shows it: its pages, and the HTML and scripts around their figures."""
