"""An explanation as bars: the F1 that fixing each kind of error would gain."""

from matplotlib.figure import Figure

from corefscore.results.explain import Explanation
from corefscore.results.plots.lettering import Lettering
from corefscore.results.plots.marks import bar_sample, draw_bars
from corefscore.results.plots.metrics import metrics_shown
from corefscore.results.plots.style import (
    LINE,
    SMALL_TYPE,
    WIDTH,
    add_legend,
    label_rows,
    lines_in,
    new_figure,
)
from corefscore.results.render.paper_table import name_in_print


def explanation_figure(result: Explanation, lettering: Lettering, metric: str | None) -> Figure:
    metrics = [name for name in metrics_shown(result, metric) if name in result.corrected]
    metrics = metrics or list(result.corrected)
    kinds = sorted(
        result.errors.items(), key=lambda kind: [-kind[1].gain[name] for name in metrics]
    )
    (name,) = lettering.fit([result.systems[0].name], WIDTH - 1.4)
    row_height = 0.07 + 0.1 * max(1, len(metrics))
    figure = new_figure(len(kinds) * row_height + (3.5 + lines_in([name])) * LINE)
    axes = figure.subplots()
    for series, each in enumerate(metrics):
        # Adding 0 turns a rounded -0.0 into 0.0.
        gains = [100 * total.gain[each] for _, total in kinds]
        places = draw_bars(axes, range(len(kinds)), gains, series, len(metrics))
        for place, gain in zip(places, gains, strict=True):
            axes.annotate(
                f"{round(gain, 1) + 0:+.1f}".replace("-", "−"),
                (max(gain, 0), place),
                (2, 0),
                textcoords="offset points",
                verticalalignment="center_baseline",
                fontsize=SMALL_TYPE,
            )
    label_rows(axes, [f"{kind.replace('_', ' ')} ({total.count:,})" for kind, total in kinds])
    low, high = axes.get_xlim()
    has_loss = any(total.gain[each] < 0 for _, total in kinds for each in metrics)
    axes.set_xlim(low if has_loss else 0, max(high + 0.15 * (high - low), 1))
    axes.spines["left"].set_visible(False)
    axes.axvline(0, color="black", linewidth=0.5, clip_on=False)
    axes.set_title(name)
    axes.set_ylabel("kind of error (count)")
    axes.set_xlabel("F1 points gained by fixing\nthat kind alone")
    labels = [f"{name_in_print(each)} (F1 now {100 * result[each].f1:.1f})" for each in metrics]
    add_legend(figure, [bar_sample(series) for series in range(len(metrics))], labels)
    return figure
