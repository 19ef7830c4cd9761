"""The tape measure, the sight line, the ping and the templates."""
