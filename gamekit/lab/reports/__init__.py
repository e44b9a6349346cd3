"""Results for people. A report is built once from the plain data, and drawn as text or a page."""

from gamekit.lab.reports.comparison import comparison_report
from gamekit.lab.reports.page import as_html
from gamekit.lab.reports.parts import Report
from gamekit.lab.reports.simulation import simulation_report
from gamekit.lab.reports.sweep import sweep_report
from gamekit.lab.reports.text import as_text

__all__ = ["Report", "as_html", "as_text", "comparison_report", "simulation_report", "sweep_report"]
