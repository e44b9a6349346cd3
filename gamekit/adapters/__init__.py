"""Any spec in other libraries' terms. Each module needs the extra of the same name."""
