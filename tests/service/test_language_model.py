from concurrent.futures import ThreadPoolExecutor

from newsloom.extractor.bundle import Bundle
from newsloom.ranker import SHIPPED
from tests.llm.model_server import model_server
from tests.service.running import by_command

PAGE = "<div>Notes</div><div>Ferry times</div><p>Boats leave on the hour, all summer long.</p>"


def test_unsure_fields_go_to_the_bundles_adapter(trained, tiny_model, tmp_path):
    Bundle(SHIPPED, trained[0].input("lora_adapter"), {"title": 1.1}).save(tmp_path)
    with (
        model_server(tiny_model) as server,
        by_command("--model", tmp_path, "--backend", server.url, "--workers", 1) as service,
        ThreadPoolExecutor() as threads,
    ):
        for reply in threads.map(service.post, ["/extract?kind=article"] * 3, [PAGE] * 3):
            evidence = reply.json()["evidence"]
            assert (evidence["title"]["extractor"], evidence["body"]["extractor"]) == ("llm", "ranker")
