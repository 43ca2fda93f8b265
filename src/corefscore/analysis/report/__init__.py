"""The HTML report: one file with its data, styles and scripts."""

from dataclasses import replace

from corefscore.analysis.report.data import report_data
from corefscore.analysis.report.page import page_html
from corefscore.model.settings import Settings
from corefscore.results.compare import Comparison
from corefscore.results.render import as_html
from corefscore.results.score import Result
from corefscore.scoring.tally import Experiment


def report_html(experiment: Experiment, comparison: Comparison, settings: Settings) -> str:
    totals = [replace(system, documents=()) for system in comparison.systems]
    scores = as_html(Result(comparison.signature, totals, key=comparison.key))
    data = report_data(experiment, comparison, settings)
    return page_html("Coreference report", "report.js", data, scores)
