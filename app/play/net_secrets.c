#include "play/net_secrets.h"

#ifdef PLAY_WITH_NETWORK

#include <sodium.h>
#include <string.h>

#include "play/libraries.h"

// Part of the protocol, so not libsodium's defaults, which may change.
enum { ARGON_PASSES = 2, ARGON_BYTES = 19 << 20 };

_Static_assert(PLAY_SALT_SIZE == crypto_pwhash_SALTBYTES &&
                   sizeof(((play_password *)NULL)->key) == crypto_auth_KEYBYTES &&
                   sizeof(ndl_digest) == crypto_auth_BYTES,
               "the sizes are libsodium's");

bool play_start_secrets(ndl_error *err)
{
    return sodium_init() >= 0 || play_fail(err, "libsodium cannot start");
}

ndl_digest play_digest_of(ndl_bytes bytes)
{
    ndl_digest digest;
    crypto_generichash(digest.bytes, sizeof digest.bytes, bytes.data, bytes.size, NULL, 0);
    return digest;
}

static void make_key(play_password *p)
{
    p->has_key = crypto_pwhash(p->key, sizeof p->key, p->text, strlen(p->text), p->salt,
                               ARGON_PASSES, ARGON_BYTES, crypto_pwhash_ALG_ARGON2ID13) == 0;
}

static ndl_digest make_challenge(void *context)
{
    const play_password *p = context;
    ndl_digest challenge;
    memcpy(challenge.bytes, p->salt, sizeof p->salt);
    randombytes_buf(challenge.bytes + sizeof p->salt, sizeof challenge.bytes - sizeof p->salt);
    return challenge;
}

// Without the memory to make a key, the proof is one that matches nobody's.
static ndl_digest prove(void *context, const ndl_digest *challenge)
{
    play_password *p = context;
    if (!p->has_key) {
        memcpy(p->salt, challenge->bytes, sizeof p->salt);
        make_key(p);
    }
    ndl_digest proof;
    if (p->has_key)
        crypto_auth(proof.bytes, challenge->bytes, sizeof challenge->bytes, p->key);
    else
        randombytes_buf(proof.bytes, sizeof proof.bytes);
    return proof;
}

ndl_lockstep_password play_password_start(play_password *p, const char *text, bool is_host)
{
    *p = (play_password){.text = text};
    if (is_host) {
        randombytes_buf(p->salt, sizeof p->salt);
        make_key(p);
    }
    return (ndl_lockstep_password){make_challenge, prove, p};
}

#endif
