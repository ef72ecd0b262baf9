"""What makes a page live, on any host: `answer`, the page's HTML, and the script that paints."""
