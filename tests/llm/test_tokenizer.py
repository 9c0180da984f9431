import subprocess
import sys


def test_counting_tokens_does_not_load_torch(tiny_model):
    script = """
import sys
from newsloom.llm.tokenizer import load_tokenizer
print(load_tokenizer(sys.argv[1]).count("The ferry is late.") > 0, "torch" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script, tiny_model], text=True).split() == ["True", "False"]


def test_the_hub_is_asked_though_its_timeout_is_set_to_never(serve, tmp_path, monkeypatch):
    hub = serve({})
    for name, value in {"HF_ENDPOINT": hub.url, "HF_HOME": tmp_path, "HF_HUB_ETAG_TIMEOUT": 10**9}.items():
        monkeypatch.setenv(name, str(value))
    monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
    script = "from newsloom.llm.tokenizer import load_tokenizer; load_tokenizer('nobody/nothing')"
    failed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "The model 'nobody/nothing' cannot be fetched or read" in failed.stderr.splitlines()[-1]
    assert "/nobody/nothing/resolve/main/tokenizer_config.json" in hub.paths
