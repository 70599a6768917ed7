"""Results as sentences, tables and JSON, and tables as CSV, XLSX and PDF."""
