"""A real Ray cluster of two nodes on loopback. It prints its address, and lasts until its standard input closes."""

import sys

from ray.cluster_utils import Cluster

from newsloom.cluster.connection import keeping_private

with keeping_private(on_loopback=True):
    cluster = Cluster(initialize_head=True, head_node_args={"include_dashboard": False})
    cluster.add_node()
    print(cluster.address, flush=True)
    sys.stdin.read()
    cluster.shutdown()
