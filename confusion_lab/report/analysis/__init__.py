"""Cases become numbers. Nothing here knows a language or a screen."""
