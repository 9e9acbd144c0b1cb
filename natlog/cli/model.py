"""`natlog model`."""

import json
from typing import Annotated

from typer import Argument, Option

from natlog.cli import options
from natlog.texts import printable


def command(
    model: Annotated[str, Argument(help="general, captions, prover, or the path of a trained model.")] = "general",
    top: Annotated[int, Option("--top", metavar="N", min=0, help="Features to list for each label.")] = 15,
    as_json: options.Json = False,
) -> None:
    """Show how a model was made, and its weightiest features."""
    from natlog.classifiers.model import load_model

    loaded = load_model(model)
    weights = {label: loaded.top_features(label, top) for label in loaded.scheme.labels}
    if as_json:
        listed = {label: [weight._asdict() for weight in best] for label, best in weights.items()}
        print(json.dumps({**loaded.manifest, "top_features": listed}))
        return
    facts = {
        "model": f"{loaded.name}-{loaded.digest}",
        "labels": ", ".join(loaded.scheme.labels),
        "features": f"{len(loaded.scorer.index.keys):,}",
        "families": ", ".join(loaded.families) or "none",
        "proofs decide": "yes" if loaded.policy.relations else "no",
        **{key.replace("_", " "): value for key, value in loaded.about.items() if value is not None},
    }
    lines = [f"{key}: {value if isinstance(value, str) else json.dumps(value)}" for key, value in facts.items()]
    for label, best in weights.items():
        if best:
            lines += ["", f"For {label}:", *(f"  {weight:+.2f}  {feature}" for feature, weight in best)]
    print("\n".join(map(printable, lines)))
