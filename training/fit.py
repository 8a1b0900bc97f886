"""Fit the transition network to the examples of `training.synthesize`. Needs PyTorch."""

import argparse
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

HIDDEN, WIDTH = 96, 48
DILATIONS = (1, 2, 4, 8, 16, 2, 1)
BATCH = 8
# Cuts are rare, and each is a single frame.
LOSS_WEIGHTS = torch.tensor([6, 1, 1, 0.4, 0.4, 0.4])


class Network(nn.Module):
    """The same computation as `framehound.structure.network`."""

    def __init__(self, measures, outputs):
        super().__init__()
        self.first, self.second = nn.Linear(measures, HIDDEN), nn.Linear(HIDDEN, WIDTH)
        self.temporal = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in DILATIONS)
        self.last = nn.Linear(WIDTH, outputs)
        self.last.bias.data[:3] = torch.tensor([-4.0, -1.5, -2.5])

    def forward(self, measures):
        state = self.second(self.first(measures).relu_())
        for layer, gap in zip(self.temporal, DILATIONS, strict=True):
            padded = functional.pad(state, (0, 0, gap, gap))
            taps = torch.cat([padded[:, : -2 * gap], state, padded[:, 2 * gap :]], dim=2)
            state = state + layer(taps).relu_()
        return self.last(state)


def load_examples(work, name):
    files = [np.load(path) for path in sorted(work.glob(f"{name}-*.npz"))]
    return [torch.from_numpy(np.concatenate([f[key] for f in files])) for key in files[0]]


def find_whitening(measures):
    """Return a mean and a matrix that decorrelate the measures, which speeds up learning."""
    sample = measures[:400].flatten(0, 1).double()
    values, vectors = torch.linalg.eigh(sample.T.cov())
    return sample.mean(0).float(), (vectors / (values + 0.05).sqrt() @ vectors.T).float()


def whiten(measures, mean, matrix):
    for program in measures:
        program[:] = (program.float() - mean) @ matrix


def losses(network, measures, labels):
    logits = network(measures.float())
    errors = functional.binary_cross_entropy_with_logits(logits, labels.float(), reduction="none")
    return (errors * (labels >= 0)).mean(dim=(0, 1))


def train(network, training, validation, epochs):
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    steps = epochs * -(-len(training[0]) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 4e-3, steps, pct_start=0.08)
    for epoch in range(1, epochs + 1):
        seen = []
        for batch in torch.randperm(len(training[0])).split(BATCH):
            seen.append(losses(network, training[0][batch], training[1][batch]))
            optimizer.zero_grad()
            (seen[-1] @ LOSS_WEIGHTS).backward()
            seen[-1] = seen[-1].detach()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            schedule.step()
        with torch.no_grad():
            trained, held_out = torch.stack(seen).mean(0), losses(network, *validation)
        print(epoch, "training", trained.numpy().round(4), "validation", held_out.numpy().round(4))


def save(network, mean, matrix, path):
    """Save half-precision weights, with the whitening folded into the first layer."""
    layers = [network.first, network.second, *network.temporal, network.last]
    weights = [layer.weight.detach().T for layer in layers]
    biases = [layer.bias.detach() for layer in layers]
    weights[0] = (matrix @ weights[0]).half()
    biases[0] = biases[0] - mean @ weights[0].float()
    arrays = {f"weights{i}": weight.half().numpy() for i, weight in enumerate(weights)}
    arrays |= {f"bias{i}": bias.numpy() for i, bias in enumerate(biases)}
    np.savez(path, dilations=DILATIONS, **arrays)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="the folder that holds the examples")
    parser.add_argument("output", type=Path, help="the .npz file of weights to write")
    parser.add_argument("--epochs", type=int, default=8)
    options = parser.parse_args()
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    training, validation = (load_examples(options.work, n) for n in ("training", "validation"))
    mean, matrix = find_whitening(training[0])
    whiten(training[0], mean, matrix)
    whiten(validation[0], mean, matrix)
    network = Network(training[0].shape[2], training[1].shape[2])
    train(network, training, validation, options.epochs)
    save(network, mean, matrix, options.output)


if __name__ == "__main__":
    main()
