"""One chart spec, the charts built on it, and its renderers."""
