from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from workers.engine.methods.learned.networks.graph_net.graph import sentence_graph
from workers.engine.methods.learned.networks.heads.head import Head, Inputs, in_blocks
from workers.engine.preparing.task import Task

_BLOCK = 32  # sentences that the recurrent encoder reads in one run
_PLACES = 12
_PLACE_WIDTH = 8


class GraphNet(Head):
    def __init__(self, settings: Mapping[str, Any], tables: Mapping[str, Any]) -> None:
        super().__init__(settings, tables)
        width = settings["width"]
        self.encoder = nn.LSTM(width, (width + 1) // 2, batch_first=True, bidirectional=True)
        self.convolution = nn.Linear(width, width)
        self.place = nn.Embedding(_PLACES, _PLACE_WIDTH)
        nn.init.zeros_(self.place.weight)
        self.extractor = nn.Sequential(
            nn.Linear(2 * width + _PLACE_WIDTH, width), nn.GELU(), nn.Linear(width, 1)
        )

    def read_extra(self, task: Task) -> dict[str, Tensor]:
        graph = sentence_graph(task.vectors, self.settings["neighbours"])
        places = torch.tensor([sentence.place for sentence in task.corpus.sentences])
        return {
            "to": torch.tensor(graph.row).long(),
            "from": torch.tensor(graph.col).long(),
            "strength": torch.tensor(graph.data).float()[:, None],
            "place": (2 * places.log1p()).long().clamp(max=_PLACES - 1),  # finer near the opening
        }

    def forward(self, inputs: Inputs) -> tuple[Tensor, Tensor]:
        states, extra = self.sentences(inputs), inputs.extra
        context, _ = self.encoder(in_blocks(states, _BLOCK))
        states = states + context.flatten(0, 1)[: len(states), : states.shape[1]]
        document = states.mean(0).expand_as(states)
        heard = states
        if "graph" not in self.without:
            messages = states.index_select(0, extra["from"]) * extra["strength"]
            heard = torch.zeros_like(states).index_add(0, extra["to"], messages)
        states = states + self.convolution(heard).relu()
        logits = self.extractor(torch.cat([states, document, self.place(extra["place"])], dim=1))
        return logits[:, 0], logits.new_zeros(())
