"""The evaluation report: one HTML page that needs no other file."""

from tagwise.evaluation.report.page import render_report, write_report

__all__ = ["render_report", "write_report"]
