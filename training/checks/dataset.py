"""Examples must be whole, fit the model, and speak the languages that they are tested in."""

from great_expectations.expectations import ExpectColumnValuesToBeBetween, ExpectColumnValuesToBeInSet

from evaluation.scores import language_group
from newsloom.llm.tokenizer import load_tokenizer
from training.checks.sides import one_side_for_each_site, with_sides_of_site
from training.checks.suite import Verdict, validate
from training.cot.dataset import open_dataset
from training.snapshot_rows import row_name
from training.workspace import Workspace


def check_dataset(workspace: Workspace) -> Verdict:
    dataset, manifest = open_dataset(workspace)
    context_tokens = load_tokenizer(manifest.dialect.base_model).context_tokens
    trained = {language_group(language) for language in dataset["train"].unique("language")}
    rows = [
        row
        | {"page": row_name(row), "side": side, "group": None if side == "train" else language_group(row["language"])}
        for side, examples in dataset.items()
        for row in examples.select_columns(["snapshot", "site", "url", "language", "tokens", "parses"])
    ]
    return validate(
        with_sides_of_site(rows),
        [
            ExpectColumnValuesToBeBetween(
                description=f"Every example must fit the model's {context_tokens:,} tokens.",
                column="tokens",
                min_value=1,
                max_value=context_tokens,
            ),
            ExpectColumnValuesToBeInSet(
                description="Every response must be whole, and within its page's grammar.",
                column="parses",
                value_set=[True],
            ),
            ExpectColumnValuesToBeInSet(
                description="A quarter of the held-out examples must be in a trained language group.",
                column="group",
                value_set=sorted(trained),
                mostly=0.25,
            ),
            one_side_for_each_site(),
        ],
    )
