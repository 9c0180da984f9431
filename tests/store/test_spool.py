import random

from newsloom.store.spool import Spool


def test_it_holds_what_a_dict_would_whatever_the_order_of_reads_and_writes():
    chance, spool, plain = random.Random(0), Spool(), {}
    for _ in range(500):
        key = chance.randrange(60)
        assert spool.get(key) == plain.get(key)
        spool[key] = plain[key] = chance.randbytes(chance.randrange(20_000))
    assert list(spool.items()) == list(plain.items())
    assert len(spool) == len(plain)
