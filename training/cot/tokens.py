"""An example as tokens, with loss on the response alone."""

from newsloom.llm.tokenizer import Tokenizer
from newsloom.store.parquet import Row

NO_LOSS = -100


def tokenize(example: Row, tokenizer: Tokenizer) -> Row:
    """The prompt is tokenized apart from the response, exactly as in serving. Nothing is ever cut off."""
    *question, response = example["messages"]
    prompt = tokenizer.prompt(question)
    tokens, offsets = tokenizer.encode(response["content"])
    labels = [
        NO_LOSS if any(start < last and first < end for first, last in example["unlabelled"]) else token
        for token, (start, end) in zip(tokens, offsets, strict=True)
    ]
    return {
        "input_ids": [*prompt, *tokens, tokenizer.end],
        "labels": [*[NO_LOSS] * len(prompt), *labels, tokenizer.end],
    }
