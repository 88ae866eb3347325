// "Are you safe?", and what admins are told of the answers.
import type { Catalogue } from "./catalogue.js";

const en = {
  question: "Are you safe?",
  askedBy: (name: string, when: string) =>
    `${name} is checking on people who are travelling, and asked on ${when}.`,
  pleaseAnswer: "Please answer, even if your plans have changed.",
  stillWaiting: "We have no answer from you yet. Please answer, even if your plans have changed.",
  labels: { safe: "I'm safe", help: "I need help" },
  answered: {
    safe: (when: string) => `You answered that you are safe, on ${when}.`,
    help: (when: string) => `You answered that you need help, on ${when}.`,
  },
  mayChange: "If that changes, answer again.",
  telling: "Wayleave is trying to reach the travel admins.",
  told: "A message has gone to a travel admin. Wayleave cannot tell whether they have read it.",
  untold:
    "Wayleave could not reach any travel admin. Your answer is on their page, but do not wait for them.",
  emergency: "If you are in danger, call the local emergency number. Wayleave cannot send help.",
  call: (whom: string) => `For help with your travel, call ${whom}.`,
  listed:
    "Until you press a button, the travel admins have you listed as someone who may need help.",
  wordsKept:
    "The travel admins can see what you wrote. Nothing else was done about it, so send any request about a trip by itself.",
  doubt:
    "I could not tell whether your message answers this question, so it does not count as an answer, and I booked or changed nothing. Please press a button below. If you meant a trip, use that trip's buttons.",
  recorded: "Your answer is recorded.",
  notYours: "This question was put to somebody else, so only they can answer it.",
  gone: "This question is no longer kept. If you need help, contact your travel admin.",
  open: "Answer: I'm safe, or I need help",
  alert: {
    help: (name: string) => `${name} needs help`,
    safe: (name: string) => `${name} now says that they are safe`,
    unclear: (name: string) => `${name} may need help`,
    remark: (name: string) => `${name} is safe, but wrote something that you should read`,
    unsure:
      "They wrote after being asked “Are you safe?”, and Wayleave could not tell whether they are. It has asked them to press a button, and done nothing else.",
    when: "Answered",
    email: "Email",
    place: "Listed in",
    trip: "Trip",
    contact: "This is their answer to “Are you safe?”. Contact them now.",
    tally: "Every answer is in the console, under Who is where.",
  },
};

export const safetyWords: Catalogue<typeof en> = {
  en,
  "pt-BR": {
    question: "Você está em segurança?",
    askedBy: (name, when) =>
      `${name} está verificando como estão as pessoas em viagem, e perguntou em ${when}.`,
    pleaseAnswer: "Por favor, responda, mesmo que seus planos tenham mudado.",
    stillWaiting:
      "Ainda não temos sua resposta. Por favor, responda, mesmo que seus planos tenham mudado.",
    labels: { safe: "Estou em segurança", help: "Preciso de ajuda" },
    answered: {
      safe: (when) => `Você respondeu que está em segurança, em ${when}.`,
      help: (when) => `Você respondeu que precisa de ajuda, em ${when}.`,
    },
    mayChange: "Se isso mudar, responda de novo.",
    telling: "O Wayleave está tentando avisar os administradores de viagens.",
    told: "Uma mensagem foi enviada a um administrador de viagens. O Wayleave não sabe se ela foi lida.",
    untold:
      "O Wayleave não conseguiu avisar nenhum administrador de viagens. Sua resposta está na página deles, mas não espere por eles.",
    emergency:
      "Se você está em perigo, ligue para o número de emergência local. O Wayleave não pode enviar socorro.",
    call: (whom) => `Para ajuda com a viagem, ligue para ${whom}.`,
    listed:
      "Até você usar um dos botões, os administradores de viagens veem que você talvez precise de ajuda.",
    wordsKept:
      "Os administradores de viagens podem ver o que você escreveu. Nada mais foi feito a respeito, então envie à parte qualquer pedido sobre uma viagem.",
    doubt:
      "Não consegui saber se sua mensagem responde a esta pergunta, então não a considerei uma resposta, e não reservei nem alterei nada. Use um dos botões abaixo. Se era sobre uma viagem, use os botões dela.",
    recorded: "Sua resposta foi registrada.",
    notYours: "Esta pergunta foi feita a outra pessoa, e só ela pode responder.",
    gone: "Esta pergunta não está mais guardada. Se precisar de ajuda, fale com o administrador de viagens.",
    open: "Responder: estou em segurança, ou preciso de ajuda",
    alert: {
      help: (name) => `${name} precisa de ajuda`,
      safe: (name) => `${name} agora diz que está em segurança`,
      unclear: (name) => `${name} talvez precise de ajuda`,
      remark: (name) => `${name} está em segurança, mas escreveu algo que você deve ler`,
      unsure:
        "A pessoa escreveu depois da pergunta “Você está em segurança?”, e o Wayleave não conseguiu saber se ela está. Ele pediu que ela use um dos botões, e não fez mais nada.",
      when: "Respondeu",
      email: "E-mail",
      place: "Local na lista",
      trip: "Viagem",
      contact: "Esta é a resposta a “Você está em segurança?”. Entre em contato agora.",
      tally: "Todas as respostas estão no console, em Who is where.",
    },
  },
};
