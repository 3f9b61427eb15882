"""Common words, which show that a name belongs to a folder or device and not a user or host."""

from __future__ import annotations

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Folders that sites put between a file system's root and its users.
GROUP_WORDS = _words("""
    user usr staff student stud faculty phd grad ugrad undergrad postdoc guest visitor member
    people person personal account alumni intern external internal userexternal group grp lab team
    dept domain ad ldap local remote campus research science eng cs cse ece ee eecs math physics
    stat bio chem med hpc gridsan mila sd global home site univ all
""")
STORAGE_WORDS = _words("""
    scratch scr gpfs lustre lus beegfs ceph cephfs weka vast nfs afs nas fs fsx efs cfs pfs data
    disk ssd hdd nvme raid pool tank vol volume store storage work workspace project proj share
    shared mnt media net export srv cluster fast large big bulk nobackup archive space tmp temp
    private public cdirs
""")
GENERAL_WORDS = _words("""
    a an and any are as at by each for from in is it its my new no none not null of off old on one
    or other our own same some that the this to true false two unknown up via when which with yes
    your default auto multiple single several current available
    admin root ubuntu runner git jovyan anonymous nobody system assistant human
    anaconda miniconda conda miniforge mambaforge mamba micromamba env venv virtualenv pyenv pip
    python py lib library bin include etc opt var pkg package module software soft sw app
    application program tool util install build dist cache config conf cfg setup script src source
    code codebase repo repository github gitlab dev develop development desktop document doc
    download dropbox drive mydrive file folder dir directory path notebook jupyter example sample
    demo tutorial test debug bench benchmark exp experiment run job task log output out input
    result checkpoint ckpt model weight save saved snapshot backup dump artifact asset resource
    dataset db database corpus raw processed preprocessed clean cleaned image img video audio text
    label feature embedding train training trainer val valid validation eval evaluation inference
    pretrain pretrained finetune finetuning sweep baseline analysis thesis paper course homework
    assignment final main master latest stable nightly release version small medium tiny base full
    ml ai dl rl cv nlp llm lm gpt bert vit clip gan vae cnn rnn lstm unet resnet yolo llama qwen
    mistral gemma whisper diffusion transformer vision language speech robot robotics learning
    deep machine neural network graph agent policy detection segmentation classification
    imagenet coco cifar mnist wikitext librispeech kitti voc
    torch pytorch jax jaxlib flax tensorflow tf keras numpy scipy pandas xla triton vllm sglang
    deepspeed megatron lightning ray wandb tensorboard huggingface hf hub nvidia cuda cudnn nccl
    rocm mpi openmpi gcc intel amd docker singularity slurm linux windows macos colab kaggle
    cpu gpu tpu mps device cores core thread process rank port host localhost node server client
    worker head login compute queue partition batch epoch step iteration iter fold seed layer
    block state grad gradient loss logit matrix vector query key value mask score bias mean cov
    sigma alpha beta gamma theta lambda hidden attn token recall precision accuracy pass hit ndcg
    name id type list count number size time date error failed memory
""")
COMMON_WORDS = GROUP_WORDS | STORAGE_WORDS | GENERAL_WORDS
LETTERS = re.compile(r"[^\W\d_]+")


def is_made_of(words: frozenset[str], name: str) -> bool:
    """Return True if every word in the name is in `words`, ignoring digits and a plural `s`."""
    return all(_is_in(words, word) for word in LETTERS.findall(name.lower()))


def is_common(name: str) -> bool:
    return is_made_of(COMMON_WORDS, name)


def has_common_word(name: str) -> bool:
    """Return True for a name such as `jax_benchmarks`.

    Short words do not count, since they may be initials. Nor do group and storage words, since
    `smith_lab` still names a person.
    """
    words = (word for word in LETTERS.findall(name.lower()) if len(word) > 2)
    has_general_word = any(_is_in(GENERAL_WORDS, word) or word == "project" for word in words)
    return has_general_word or is_common(name)


def _is_in(words: frozenset[str], word: str) -> bool:
    return word in words or word.removesuffix("s") in words
