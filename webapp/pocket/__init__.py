"""The browser's host: the same app in Pyodide, on one device, and the build of its static site."""
