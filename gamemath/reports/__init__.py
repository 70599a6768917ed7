"""Tables and documents: CSV, XLSX and PDF."""
