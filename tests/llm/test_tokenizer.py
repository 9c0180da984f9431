import subprocess
import sys


def test_counting_tokens_does_not_load_torch(tiny_model):
    script = """
import sys
from newsloom.llm.tokenizer import load_tokenizer
print(load_tokenizer(sys.argv[1]).count("The ferry is late.") > 0, "torch" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script, tiny_model], text=True).split() == ["True", "False"]
