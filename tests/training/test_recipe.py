import pytest

from newsloom.errors import InputError
from training.recipe import load_recipe


@pytest.mark.parametrize("name", ["sample", "quick", "cpu", "gpu", "paper"])
def test_shipped_recipes_load(name):
    assert "Instruct" in load_recipe(name).base_model


def test_the_papers_recipe_has_the_papers_settings():
    paper = load_recipe("paper")
    assert paper.base_model == "Qwen/Qwen2.5-14B-Instruct"
    assert (paper.loraplus_ratio, paper.learning_rate, paper.accumulation, paper.epochs) == (16, 5e-5, 4, 3)
    assert (paper.strategy, paper.processes) == ("fsdp", 8)


def test_a_local_model_is_named_so_that_its_adapter_works_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "base").mkdir()
    (tmp_path / "mine.yaml").write_text("Base-Model: ./base\nstrategy: FSDP")
    recipe = load_recipe("mine.yaml")
    assert (recipe.dialect.base_model, recipe.strategy) == (str(tmp_path / "base"), "fsdp")


def test_an_unknown_recipe_lists_the_known_ones():
    with pytest.raises(InputError, match=r"Unknown recipe 'qick'.*quick"):
        load_recipe("qick")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("epoch: 2", "epoch: Extra"),
        ("lora_rank: 0", "lora_rank"),
        ("machines: 2", "rendezvous"),
        ("Base_Model: b", "twice"),
        ("epochs: .inf", "finite"),
    ],
)
def test_a_bad_recipe_is_named_with_its_cause(tmp_path, line, cause):
    (tmp_path / "mine.yaml").write_text(f"base_model: some/model\nlearning_rate: 5e-5\n{line}\n")
    with pytest.raises(InputError, match=f"mine.yaml: .*{cause}"):
        load_recipe(str(tmp_path / "mine.yaml"))
