"""What the patterns for secrets, paths, hosts and users mask, and what they leave alone."""

import pytest

import logdoctor
from logdoctor.output.redaction.redactor import Redactor
from tests.support import ROOT, cli

# In these four lists, the private part of each line holds `s3cret`, in upper or lower case.
SECRETS = r"""
Command '['huggingface-cli', 'login', '--token', 'S3CRETvalue']' returned non-zero exit status 1.
Command '['docker', 'login', '--password', 'S3CRETvalue']' returned non-zero exit status 1.
Command '['docker', 'login', '-u', 'x', '-p', 'S3CRETvalue']' returned non-zero exit status 1.
Command '['wandb', 'login', 'S3CRETvalue']' returned non-zero exit status 1.
python train.py --hf-token S3CRETvalue --steps 5
python train.py --api-key="two S3CRET"
sshpass -p S3CRET ssh somewhere
curl -s -u me:S3CRET somewhere
Authorization: token S3CRETvalue123
headers={'Authorization': 'Bearer S3CRET', 'Accept': '*/*'}
X-Api-Key: S3CRETabc
Cookie: theme=dark; session=S3CRETabc
https://acct.blob.core.windows.net/c/m.pt?sv=2022&sp=r&sig=S3CRETabc%3D
https://storage.googleapis.com/b/o?Expires=1&Signature=S3CRETabcdef
https://b.example.com/o?X-Amz-Credential=S3CRET%2F2025&X-Amz-Security-Token=S3CRETb
https://api.example.com/v1?key=S3CRETabc
https://hooks.example.com/services/T0000/B0000/S3CRETaaaaaaaaaaaaaaaaaa
postgresql://me:S3CRET@db/runs
https://oauth2:p@S3CRET@github.com/a/b
AccountName=a;AccountKey=S3CRETabc==;
Server=a;Pwd=S3CRETabc;
WANDB_KEY=S3CRETabc
DB_PASS=S3CRET
AWS_ACCESS_KEY_ID=S3CRETabc
os.environ["HF_TOKEN"] = "S3CRETabc"
api_key=b'S3CRETabc'
token=SecretStr('S3CRETabc')
{'password': 'two S3CRET'}
{\"client_secret\": \"two S3CRET\"}
password='it\'s S3CRET'
password="cut off S3CRET
rejected hf_S3CRETaaaaaaaaaaaaaaaa
rejected wJalrXUtnFEMI/K7MDENG/bPxRfiCYS3CRETpleKEY
-----BEGIN RSA PRIVATE KEY----- S3CRET -----END RSA PRIVATE KEY-----
TOKEN_B64=S3CRETabc
rejected ya29.S3CRETaaaaaaaaaaaa
rejected wandb_v1_S3CRETaaaaaaaaaaaa
password=S3CRETabc was refused: S3CRETabc
postgresql://me:a/S3CRET@db/runs
redis://:12/S3CRET@db:6379/0
https://me:p@ss/S3CRET@example.org/x
https://S3CRETaaaaaaaaaaaaaaaaaa@github.com/a/b
mysql -u me -pS3CRET runs
Command '['tool', '--token=S3CRETabc', 'x']' returned non-zero exit status 1.
Command '['mysqldump', '-h', 'db', '-pS3CRET']' returned non-zero exit status 1.
redis-cli -h db -a S3CRET ping
aws configure set aws_secret_access_key S3CRET
setenv HF_TOKEN S3CRETabc
Incorrect API key: S3CRETabc
rejected gsk_S3CRETaaaaaaaaaaaaaaaa
rejected r8_S3CRETaaaaaaaaaaaaaaaa
rejected xai-S3CRETaaaaaaaaaaaaaaaa
rejected zz_S3CRETaBcDeFgHiJkLmNoPqRsTuVwXyZ01
groq_key: S3CRETabc123
""".strip().splitlines()

PATHS = r"""
/global/homes/s/s3cret/x.py
/home/users/s3cret/x.py
/home1/01234/s3cret/x.py
/u/s3cret/x.py
/pscratch/sd/s/s3cret/x.py
/home/s3cret/x.py wrote /data/s3cret/y
/tmp/torchinductor_s3cret/ab.py
~s3cret/x.py
C:\Users\Jo S3cret\x.py
'C:\\Users\\Jo van S3cret\\x.py'
/mnt/c/Users/Jo S3cret/x.py
/home/mila/s/s3cret/x.py
/home/ad.uni.edu/s3cret/x.py
/home/CAMPUS/s3cret/x.py
/home/astro/s3cret/x.py
/home/astro/s3cret_b/miniconda3/x.py
/home/hpc/s3cret/s3cret12h/x.py
/zhome/ea/9/s3cret/x.py
/fsx/home-s3cret/x.py
/scratch/project_2001234/s3cret/x.py
/scratch-local/s3cret.5316180/x.py
/gpfs/alpine/csc123/proj-shared/s3cret/x.py
/gpfswork/rech/abc/s3cret/x.py
/lustre/orion/csc123/scratch/s3cret/x.py
/project/def-smith/s3cret/x.py
/projects/smith_lab/s3cret/x.py
/work/01234/s3cret/x.py
/n/holyscratch01/smith_lab/s3cret/x.py
/mnt/data/s3cret/x.py
/data2/s3cret/x.py
/scratch/astro/s3cret/x.py, cut off: ch/astro/s3cret/x.py
/d/s3cret/x.py
/anywhere/else/s3cret/.local/lib/x.py
""".strip().splitlines()

HOSTS = r"""
HTTPConnectionPool(host='s3cret-node01', port=80)
cannot reach s3cret.cs.ox.ac.uk
cannot reach s3cret.tum.de
cannot reach s3cret01.example.org, so s3cret01 is down
host      : s3cret
MASTER_ADDR=s3cret and S3CRET is down
SLURM_JOB_NODELIST=s3cret[01-04],s3cret-b7
torchrun --rdzv_endpoint s3cret:29400
no answer from s3cret-7:29500
exited on node s3cret12
tcp://s3cret:23456 and /logs/s3cret_0.log
s3cret@s3cret-box:~$ python
Job started on s3cret17 at Tue Mar  4 10:01:22 UTC 2025
Running on s3cret
Running on host: s3cret
Running on nodes s3cret[01-02]
hostname: s3cret
Hostname    : s3cret
Nodes:        gpu01 s3cret02
NodeList=s3cret[01-02] and s3cret02 is down
exec_host = gpu01/0*8+s3cret02/0*8
Job ID:  168082.s3cret
Job was executed on host(s) <4*s3cret>, in queue <gpu>, as user <s3cretb> in cluster <s3cretc>
queue all.q@s3cret12
Linux s3cret 5.15.0-91-generic
s3cret:4242:4300 [2] NCCL INFO Bootstrap
[s3cret:12345] *** Process received signal ***
srun: error: s3cret: task 0: Exited with exit code 1
Ray runtime started on node ip-10-1-2-3, hostname=s3cret
runs/Mar04_10-01-22_s3cret/events.out.tfevents.1741082482.s3cretb.4411.0
The node 's3cret_4411_0' has failed to send a heartbeat
""".strip().splitlines()

USERS = r"""
USER=s3cret
Currently logged in as: s3cret
User/Group: s3cret/s3cretb
Username:       s3cret
UserId=s3cret(1000) Account=s3cretb
uid=1000(s3cret)
Currently logged in as: someone (s3cret-lab)
View run at https://wandb.ai/s3cret-lab/project/runs/abc123
wandb: View project at https://wandb.example.org/s3cret/project
{'entity': 's3cret', 'project': 'x'}
python train.py --wandb_entity s3cret
""".strip().splitlines()

NOT_PRIVATE = r"""
See https://pytorch.org/docs/stable/notes/cuda.html and https://github.com/jax-ml/jax/issues
max_tokens=512 pad_token_id=0 tokenizer=bert use_auth_token=True token=None
KeyError: 'model.layers.0'
failed to alloc 1024 bytes on host: CUDA_ERROR_OUT_OF_MEMORY
out = self.net(x) + tf.io.read_file(y).to(z)
cuda_driver.cc:1578] libcudnn.so.8 version 12.4.0.1 in train.py:1234 on 127.0.0.1:29500
undefined symbol: _ZN3c104cuda20CUDACachingAllocator9allocatorEPKcRKNSt7
in hf_hub_download_with_retries, Basic authentication failed
/usr/local/lib/python3/site/packages/TensorRT/Samples
metric_key: accuracy, 'prompt_key': 'prompt', sort_key=top1_accuracy, SORT_KEY=name
eos_token=2 pad_token='[PAD]' --mask_token mask ms/token: 12.5 Unexpected token: foo
eos_token=tokenizer.eos_id(), token=args.token, password=os.environ[name], signature = inspect.signature(f)
return U@Lambda@U.T + q@k.T + weights@inputs; Recall@K mAP@IoU checkout@v4 memcpy@GLIBC_2.14
commit 3f786850e387550fdab836ed7e6dc881de23001b
Git hash: 3f786850e387550fdab836ed7e6dc881de23001b, snapshots/3f786850e387550fdab836ed7e6dc881de23001b/x
3f786850e387550fdab836ed7e6dc881de23001b (HEAD -> main)
git+https://github.com/a/b@3f786850e387550fdab836ed7e6dc881de23001b
See https://docs.pola.rs/user-guide/ or https://aka.ms/vscodeJupyterKernelCrash or https://wandb.me/wandb-core
See https://numpy.org/devdocs/ and https://some-library.org/docs/errors and https://wandb.ai/authorize
scipy.io agent.net sklearn.cluster threading.local x[::2] x[1::2]
nvidia-cudnn-cu12  8.9.2.26, nvidia_cublas_cu12-12.1.3.1-py3-none.whl
Running on GPU, running on cuda:0, Running on A100, running on rank0, Running on multiple devices
Nodes: 2, INFO server: accepting connections, Linux version 5.19.0
user: What is the capital of France?
mysql -p runs; mkdir -p runs; sk-learn-compatible
/data/imagenet/train /mnt/data/checkpoints/x.pt /scratch/datasets/x /tmp/ipykernel_901/1.py /workspace/verl/x.py
""".strip().splitlines()


def traceback_for(message):
    return f'Traceback (most recent call last):\n  File "a.py", line 1, in <module>\nRuntimeError: {message}\n'


@pytest.mark.parametrize("message", [*SECRETS, *PATHS, *HOSTS, *USERS])
def test_nothing_private_is_left(message):
    assert "s3cret" in logdoctor.diagnose(traceback_for(message)).model_dump_json().lower()
    assert (
        "s3cret"
        not in logdoctor.diagnose(traceback_for(message), redact=True).model_dump_json().lower()
    )


@pytest.mark.parametrize("text", NOT_PRIVATE)
def test_what_only_looks_private_stays(text):
    assert Redactor(text, []).mask_text(text) == text


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("/home/alice/project/a.py", "/home/USER/project/a.py"),
        ("/home/alice/my-thing/a.py", "/home/USER/my-thing/a.py"),
        ("/home/alice/verl/a.py /home/alice/.local", "/home/USER/verl/a.py /home/USER/.local"),
        ("/home/alice/verl/a.py: verl failed", "/home/USER/USER/a.py: verl failed"),
        ("/home/mila/j/jsmith/a.py by jsmith", "/home/mila/j/USER/a.py by USER"),
        ("/home/USER/data /home/ALICE/data", "/home/USER/data /home/USER/data"),
        ("/home/user/project/a.py", "/home/user/project/a.py"),
        ("/users/alice/scratch/a.py", "/users/USER/scratch/a.py"),
        ("key 3f786850e387550fdab836ed7e6dc881de23001b", "key TOKEN"),
        ("postgresql://me:a/b@db/runs", "postgresql://USER:TOKEN@HOST/runs"),
    ],
)
def test_only_the_private_part_is_masked(text, masked):
    assert Redactor(text, []).mask_text(text) == masked


@pytest.mark.parametrize("home", ["/home/mila/j/jsmith", "/home/ad.uni.edu/jsmith"])
def test_check_masks_the_user_below_a_group(home):
    log = f'Traceback (most recent call last):\n  File "{home}/train.py", line 3, in <module>\n    main()\nKeyError: 3\n'
    shown = cli("check", "--redact", "-", stdin=log).stdout.decode()
    assert ("/USER/train.py" in shown, "jsmith" in shown) == (True, False)


def test_a_whole_log_keeps_no_name():
    lines = (ROOT / "tests/data/private-names.log").read_text(encoding="utf-8").splitlines()
    masked = "\n".join(map(Redactor(lines, []).mask_text, lines))
    names = "hawkgpu falcon kestrel osprey heron merlin condor stanford mgarcia tanaka jdoe kwong ptaylor rsmith lchen bnguyen iwi5 hf_ 0123456789"
    assert [name for name in names.split() if name in masked] == []
    assert "/USER/.conda/envs/a/lib/python3.10/site-packages/torch/nn/modules/module.py" in masked


@pytest.mark.parametrize(
    "piece",
    [
        "a",
        "a.",
        "a-",
        "a1",
        " ",
        "/a",
        "/home/a",
        "a@",
        "://a:",
        "token=",
        "mysql ",
        "Nodes: a1,",
        "a:",
        "sk-",
    ],
)
def test_a_long_line_is_masked(piece):
    """A pattern that takes quadratic time would not finish."""
    line = piece * (100_000 // len(piece)) + " password=s3cret"
    assert "s3cret" not in Redactor(line, []).mask_text(line)


def test_lines_that_differ_only_in_digits_are_masked_separately():
    lines = ["from 127.0.0.1 zeus3", "from 192.0.2.1 zeus3", "from 999.0.2.1 zeus4", "host=zeus4"]
    assert list(map(Redactor(lines, []).mask_text, lines)) == [
        "from 127.0.0.1 zeus3",
        "from ADDRESS zeus3",
        "from 999.0.2.1 HOST1",
        "host=HOST1",
    ]
