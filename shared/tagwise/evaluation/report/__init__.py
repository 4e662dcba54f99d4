"""The evaluation report: one HTML page that needs no other file."""

from tagwise.evaluation.report.page import check_report, render_report, write_report

__all__ = ["check_report", "render_report", "write_report"]
