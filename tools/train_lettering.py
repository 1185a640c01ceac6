"""Train the network that reads the numbers and signs around a board, on rendered status lines.

    pip install torch
    python -m tools.train_lettering /usr/share/fonts

It writes deduce/screenshots/lettering.npz. No picture of any real program takes part.
"""

import argparse
from pathlib import Path

import numpy as np
import torch

from deduce.screenshots import lettering
from tools.status_lines import IGNORED, Stock, example


def network():
    layers, before = [], 3
    for at, (after, rows, cols, spread) in enumerate(lettering.LAYERS):
        stride = 2, 1 if at else lettering.STEP
        convolution = torch.nn.Conv2d(
            before, after, (rows, cols), stride, 0, (1, spread), bias=False
        )
        layers += [convolution, torch.nn.BatchNorm2d(after), torch.nn.ReLU()]
        before = after
    return torch.nn.Sequential(*layers, torch.nn.Conv2d(before, 1 + len(lettering.ALPHABET), 1))


def orthogonal(kernel):
    """Roughly the nearest orthogonal matrix, by the Newton-Schulz steps of Jordan's Muon."""
    matrix = kernel.flatten(1) / (kernel.norm() + 1e-7)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix.view(kernel.shape)


def trained(inks, labels, epochs, batch=16):
    """The kernels learn by Muon, and the rest by Adam."""
    model = network().to(memory_format=torch.channels_last)
    momenta = {layer.weight: torch.zeros_like(layer.weight) for layer in model[:-1:3]}
    optimizer = torch.optim.Adam([p for p in model.parameters() if p not in momenta])
    steps = len(labels) // batch
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, 8e-3, total_steps=epochs * steps, pct_start=0.03, anneal_strategy="linear"
    )
    for epoch in range(epochs):
        right = 0
        for chosen in torch.randperm(len(labels))[: steps * batch].view(steps, batch):
            signal, wanted = inks[chosen].float(), labels[chosen]
            # Other colours for some strips, so that shape decides and colour only hints.
            signal[:6] = signal[:6][..., torch.randperm(3)]
            signal[3:8] *= -1
            scores = model(signal.permute(0, 3, 1, 2))[:, :, 0]
            loss = torch.nn.functional.cross_entropy(scores, wanted, ignore_index=IGNORED)
            model.zero_grad()
            loss.backward()
            optimizer.step()
            rate = 3 * schedule.get_last_lr()[0]
            for kernel, momentum in momenta.items():
                momentum.mul_(0.95).add_(kernel.grad)
                step = orthogonal(kernel.grad + 0.95 * momentum)
                kernel.data -= rate * (step + 0.02 * kernel.data)
            schedule.step()
            right += float((scores.argmax(1) == wanted)[wanted > 0].float().mean())
        print(f"epoch {epoch + 1}: {right / steps:.2%} of characters right", flush=True)
    return model.eval()


def arrays(model):
    """The weights as lettering.py applies them: channels last, the normalisation folded in."""
    for at in range(0, 3 * len(lettering.LAYERS), 3):
        layer = torch.nn.utils.fuse_conv_bn_eval(model[at], model[at + 1])
        yield from (layer.weight.permute(2, 3, 1, 0), layer.bias)
    yield from (model[-1].weight[:, :, 0, 0].T, model[-1].bias)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("fonts", type=Path, help="a folder of .ttf and .otf files")
    parser.add_argument("--lines", type=int, default=20_000)
    parser.add_argument("--epochs", type=int, default=5)
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    stock = Stock(options.fonts)
    inks, labels = [], []
    for seed in range(options.lines):
        strip, names = example(np.random.default_rng([seed, 5]), stock)
        inks.append(lettering.ink(strip).astype(np.float16))
        labels.append(names)
    model = trained(
        torch.from_numpy(np.array(inks)), torch.tensor(np.array(labels)), options.epochs
    )
    weights = [array.detach().numpy().astype(np.float16) for array in arrays(model)]
    np.savez_compressed(Path(lettering.__file__).with_suffix(".npz"), *weights)


if __name__ == "__main__":
    main()
