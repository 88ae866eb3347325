// Short answers to a message or a click that did not move a trip.
import type { Remark } from "../outbound.js";
import type { Catalogue } from "./catalogue.js";

const en = {
  remarks: {
    help: "Tell me where and when, such as “Chicago to San Francisco March 10 to 12, with a hotel”. I show what company policy allows and book it once you confirm. You can also say “a day later”, “the second one”, “start over”, “what's the hotel limit in Paris?”, “my trips”, “receipt”, “profile”, “away”, “record a booking”, “invite a guest” or “talk to a person”.",
    welcome:
      "Hello! I'm Wayleave, your company's travel desk. Tell me where and when, such as “Toronto to Miami next Tuesday, back Friday”, and I'll show what the travel policy allows. If a colleague's trip needs your answer, I'll ask you here. Say “help” for more.",
    thanks: "You're welcome.",
    not_understood:
      "I didn't understand that, so I did nothing. For a new trip, tell me where and when, such as “Boston to Denver next Tuesday, back Thursday”, or use the form. For one that you have, try “move my Denver trip a day later”, “cancel the hotel”, “my trips” or “talk to a person”.",
    too_long: "That is more than I can read. Please send a shorter message, or use the form.",
    too_fast:
      "That is more than I take from one person in a minute, so I'm not acting on it or on whatever follows straight away. Wait a minute, then try again.",
    not_a_member:
      "Sorry, only active, full members of this organisation can book or approve travel here.",
    no_email:
      "I can't see your work email address, which I need to know who you are. Ask your admin to run through Wayleave's chat app set-up.",
    no_trip: "There is no trip in hand. Tell me where and when you want to go.",
    no_such_option:
      "That is not one of the options on show. Use a number from the list, or its button.",
    use_the_button: "Please check these terms and use the Confirm button.",
    choose_trip: "I wasn't sure which trip you mean, so I cancelled nothing.",
    which_trip:
      "I wasn't sure which trip you mean, so I did nothing. If it is this one, say that again. For another, say “my trips” and press Show.",
    left_as_it_is: "All right. I've left the trip as it is. To cancel it, say “cancel the trip”.",
    not_a_reason:
      "I haven't sent the request. When you are ready, type your reason or press Confirm with a reason.",
    which_part:
      "I can't tell what to cancel and what to keep, so I cancelled nothing. Say “cancel the hotel”, “cancel the car”, “cancel the train back”, “cancel the flight” (every leg of it) or “cancel the trip”. For one leg or one night, use Change trip or say “talk to a person”.",
    lower_prices:
      "I look for a lower price only for a booked room that is still free to cancel. If I find one, I tell you, and the trip's card offers it.",
    which_hotel:
      "I can't tell which hotel you mean, so I changed nothing. Name its city, as in “change the Paris hotel”, “cancel the London hotel” or “add a hotel in Lyon on the 14th”.",
    one_at_a_time:
      "I cancelled nothing. On a trip with several hotels, send that one on its own, as in “cancel the London hotel”, and then the rest.",
    one_change_at_a_time:
      "That is two changes to one trip, and I take one at a time, so I made neither. Send one, such as “cancel the car”, confirm it, and then send the other.",
    one_car:
      "A trip can have only one car, and this one has a car already, so I changed nothing. To replace it, say “change the car to Denver” or “change the car to an SUV”. For a second one, say “new trip: rent a car in Denver March 10 to 12”.",
    mixed_ways:
      "I can't make one round trip of a flight and a train, so I did nothing. Ask for each way on its own, as in “fly London to Paris March 10, one way”, and then “new trip: train from Paris to London March 12”.",
    has_hotel_there:
      "This trip already has a hotel in that town for one of those nights, so I added none. To replace it or stay longer, say “change the Paris hotel” or “extend the Paris hotel by one night”.",
    too_many_hotels: "This trip has as many hotels as it can take. Ask for this one as a new trip.",
    no_such_part: "This trip has no such booking, so I cancelled nothing.",
    no_part_to_change:
      "This trip has no such booking, so I changed nothing. To travel another way, say “by train instead” or “a flight instead of the train”. To go on by train, say “add a train to Oxford”.",
    journey_has_begun:
      "This trip's first flight or train has already left, so I can't swap the whole journey, and I changed nothing. To travel the rest another way, ask for it on its own, as in “new trip: fly Lyon to Paris March 12, one way”. What is booked here stands until it is cancelled.",
    change_is_open:
      "A change to this trip is still open, so I cancelled nothing. Press Keep my booking first, then ask again.",
    policy_changed:
      "The travel policy has changed since you were shown that, so I haven't gone ahead with it. Please look at the trip again.",
    offer_lapsed:
      "The travel policy has changed since that option was offered, so it can't be taken. Your own request still waits for an answer.",
    guest_chooses:
      "Your guest chooses and confirms this trip, so I changed nothing. For other places or dates, cancel it and invite them again.",
    not_for_guests:
      "That is not part of this invitation, so nothing has changed. Choose from what is on this page, or ask whoever invited you.",
    invitation_lapsed: "This invitation can no longer be booked. Ask the company for a new one.",
    not_listed:
      "Only people in the company directory can book here, and I don't find the traveller in it. Ask a travel admin to add them, or say “talk to a person”.",
    cannot_change:
      "I can't change that trip as it stands. If it is waiting for approval, cancel it and ask again. For another trip, tell me where and when.",
    cannot_cancel:
      "I can't cancel while a supplier's answer is on its way. Ask again once I've told you the outcome.",
    nothing_to_answer:
      "I wasn't waiting for that. Use the buttons on the trip's message, or tell me what to change.",
    still_booked: "All right. I've changed nothing: this trip is still booked.",
    still_waiting: "All right. I've changed nothing: this request is still waiting for approval.",
    cancellation_is_open:
      "You asked to cancel this trip, and that is still open, so I changed nothing. To change it instead, press Keep my booking first, then ask again.",
    car_apart:
      "That request is waiting for approval and can't be changed, so I'm treating the car as a trip of its own. If you book it, it stays booked even if the request is declined.",
    hotel_apart:
      "That request is waiting for approval and can't be changed, so I'm treating the hotel as a trip of its own. If you book it, it stays booked even if the request is declined.",
    language_set: "I'll write to you in English.",
    started_over: "Let's start again. Where and when do you want to go?",
    welcome_back: "Welcome back. New requests come to you again.",
    already_with_desk: "The travel desk has this already, and will get in touch.",
    no_desk: "No travel desk or admin is set up here yet, so I have nobody to pass this to.",
    nudged_lately: "I reminded them less than an hour ago.",
    nothing_waiting: "None of your trips is waiting for approval.",
    nothing_to_approve: "No request is waiting for your answer, so nothing changed.",
    edit_taken: "You edited your request, so I've read it again and updated the trip.",
    edit_changes_nothing: "I've read your edit. It asks for the same trip, so I changed nothing.",
    edit_not_taken:
      "I saw your edit, but changed nothing. To have me act on it, send it as a new message.",
    edit_too_late:
      "I saw your edit, but an edit can no longer alter that trip, so I changed nothing. Tell me what you want in a new message, or use the trip's buttons.",
    edit_while_waiting:
      "I saw your edit, but the request has already gone for approval, so I changed nothing. To ask for something else, cancel the request and send a new message.",
    could_not_read:
      "Something went wrong while I read your last message, and nothing came of it. Please send it again.",
    not_done:
      "I did nothing about this part of your message. If you want it done, send it on its own.",
    nothing_done: "All right. I've done nothing.",
    trip_from_it:
      "I've started a trip for you from that message. Check the places and dates before you book.",
    no_trip_in_it:
      "I found no new trip in that message. Tell me where and when you want to go, or use the form.",
    foreign_language:
      "I can read only English and Portuguese, and your message seems to be in another language. Please use the form, or write in one of those.",
    already_cancelled: "This trip has been cancelled already.",
    change_dropped:
      "I've dropped the change, and cancelled nothing that was booked. To cancel the booking itself, say “cancel the trip”.",
    change_waits:
      "A change to this trip is under way, and has to be cancelled first. After that, say “cancel the trip” again to cancel the booking.",
    less_than_a_part:
      "I can cancel a whole ticket or a whole stay, but not one leg or one night, so I cancelled nothing. A person can ask the airline or the hotel for that. I can also change the dates (“come back a day earlier”) or cancel every leg (“cancel the flight”).",
    how_to_cancel:
      "I haven't cancelled anything. To cancel, say “cancel the trip”, “cancel the flight” or “cancel the hotel”. For a booking I first show what would be refunded, and nothing is cancelled until you confirm.",
    how_to_change:
      "I haven't changed anything. Tell me what to change, such as “a day later” or “back on Friday”, or press Change trip. For a booking I show the cost before you confirm.",
    not_cancelled_on_a_condition:
      "I don't cancel on a condition, so I cancelled nothing. Say “cancel the trip” to see what a booking would refund. You can still keep it after that.",
    not_on_a_condition:
      "I don't book on a condition, so I booked nothing. Please check the terms and decide.",
    started_over_keeping:
      "Let's start again. I've cancelled nothing: your other trips stay as they are. Where and when do you want to go?",
    retry_by_button:
      "I buy nothing again without your go-ahead. Please check this and use its button.",
    nothing_to_retry: "There is nothing for me to try again. This is how the trip stands.",
    nothing_to_check:
      "I have no booking of yours to check. If you booked elsewhere, call the airline or the hotel. For a new flight, tell me where and when, or say “talk to a person”.",
    supplier_sees_nothing:
      "I've just checked with the supplier, and it reports no cancellation and no new times. Its records can lag behind the airline's or the hotel's. If they have told you otherwise, call them with the confirmation code below. You can also ask me to change the trip, or say “talk to a person”.",
    supplier_is_silent:
      "I couldn't check with the supplier just now, so what follows is only what I last knew. Call the airline or the hotel with the confirmation code below, ask me again in a few minutes, or say “talk to a person”.",
    no_supplier_to_ask:
      "Some of this wasn't booked through a supplier that I can ask, so I can't check it. Call the airline or the hotel with the confirmation code below, or say “talk to a person”.",
    erasure_asked:
      "I've deleted nothing: only a travel admin can, so I'm passing your request to them. They can erase your details, what you typed and what I sent you. The company keeps what each trip cost, without your name. For a copy first, say “my data”.",
    erasure_by_admin:
      "I've deleted nothing, and no travel admin is set up here for me to ask. Whoever runs Wayleave for your company can erase your data with “wayleave privacy erase”. For a copy first, say “my data”.",
  } satisfies Record<Remark, string>,
  whichTrip: {
    unsure: "I'm not sure which trip you mean, so I've done nothing yet.",
    unknown: (name: string) =>
      `I can't find a trip of yours that fits “${name}”, so I did nothing.`,
    several: "Is it one of these? I'll take one at a time.",
    one: "Is it this one?",
    thisOne: "This trip",
    more: (count: number) => `And ${count} more. You can also give a trip's place, date or id.`,
    chosen: (trip: string) => `You chose ${trip}.`,
    lapsed: "That question is closed, so nothing changed. Please tell me again what you want.",
  },
  erasureWanted: (name: string, email: string) =>
    `${name} (${email}) asks to have their personal data erased. “wayleave privacy erase ${email}” shows what would go and what would remain, and erases it with --yes.`,
  formIntro: "Tell me about your trip.",
  console: {
    intro: "Here is your link to the console. It works once, for ten minutes. Don't pass it on.",
    bySso: "The console is for admins, auditors and finance. Sign in there with your work account.",
    label: "Open the console",
    refusal: "The console is for Wayleave's admins and auditors. Say “my trips” to see your own.",
  },
  done: "Got it.",
  already: "I already have that.",
  alreadyDecided: "Your click changed nothing.",
  notYours: "Only the traveller can do that.",
  notApprover: "This request is not waiting for your answer.",
  ownTrip: "Nobody can approve or decline their own trip, or one that they arranged.",
  unknownButton: "I don't recognise that button, so nothing changed.",
  stale: (status: string) =>
    `That button is out of date, so nothing changed. This trip is now: ${status}.`,
  wrongOrganisation: "Sorry, this travel desk only serves its own organisation.",
  answeringInPrivate: "I'll answer you in private.",
  addTheApp:
    "I can't write to you in private yet. Add the Wayleave app for yourself, and we'll go on there.",
  helloEveryone:
    "Hello! I'm Wayleave, the company's travel desk. Mention me or write to me to plan a trip. The details stay in private.",
  pressAgain: "Sorry, I was too slow to open that form. Please press the button again.",
  fillInAgain: "Please open the form and fill it in again.",
  couldNotSave: "I couldn't save that, so nothing changed. Please try again in a moment.",
};

export const replyWords: Catalogue<typeof en> = {
  en,
  "pt-BR": {
    remarks: {
      help: "Diga para onde e quando, como “São Paulo para Brasília de 10 a 12 de março, com hotel”. Mostro o que a política da empresa permite e reservo quando você confirmar. Você também pode dizer “um dia depois”, “a segunda opção”, “começar de novo”, “qual o limite de hotel em Paris?”, “minhas viagens”, “recibo”, “perfil”, “ausente”, “registrar reserva”, “convidar visitante” ou “falar com uma pessoa”.",
      welcome:
        "Olá! Sou o Wayleave, a central de viagens da sua empresa. Diga para onde e quando, como “de Curitiba para Recife na próxima terça, volta na sexta”, e eu mostro o que a política de viagens permite. Se a viagem de um colega precisar da sua resposta, eu pergunto aqui. Diga “ajuda” para saber mais.",
      thanks: "De nada.",
      not_understood:
        "Não entendi, então não fiz nada. Para uma viagem nova, diga para onde e quando, como “Recife para Salvador na próxima terça, volta quinta”, ou use o formulário. Para uma que você já tem, tente “adiar a viagem de Salvador em um dia”, “cancelar o hotel”, “minhas viagens” ou “falar com uma pessoa”.",
      too_long:
        "Isso é mais do que consigo ler. Mande uma mensagem mais curta ou use o formulário.",
      too_fast:
        "Isso é mais do que aceito de uma pessoa em um minuto, então não vou atender a este pedido nem aos que vierem logo em seguida. Espere um minuto e tente de novo.",
      not_a_member:
        "Desculpe, só membros ativos e efetivos desta organização podem reservar ou aprovar viagens aqui.",
      no_email:
        "Não consigo ver seu e-mail de trabalho, e preciso dele para saber quem você é. Peça à administração para revisar a configuração do app do Wayleave.",
      no_trip: "Não há viagem em andamento. Diga para onde e quando você quer ir.",
      no_such_option: "Essa não é uma das opções mostradas. Use um número da lista ou o botão.",
      use_the_button: "Confira estas condições e use o botão Confirmar.",
      left_as_it_is:
        "Tudo bem. Deixei a viagem como está. Para cancelá-la, diga “cancelar a viagem”.",
      not_a_reason:
        "Não enviei o pedido. Quando quiser, digite a justificativa ou use Confirmar com justificativa.",
      choose_trip: "Não sei ao certo de qual viagem você fala, então não cancelei nada.",
      which_trip:
        "Fiquei em dúvida sobre qual é a viagem, então não fiz nada. Se for esta, diga de novo. Para outra, diga “minhas viagens” e use Mostrar.",
      which_part:
        "Não entendi o que cancelar e o que manter, então não cancelei nada. Diga “cancelar o hotel”, “cancelar o carro”, “cancelar o trem de volta”, “cancelar o voo” (todos os trechos) ou “cancelar a viagem”. Para um só trecho ou uma só noite, use Alterar viagem ou diga “falar com uma pessoa”.",
      lower_prices:
        "Só procuro preço menor para um quarto reservado que ainda tenha cancelamento grátis. Se eu achar, aviso, e o cartão da viagem o oferece.",
      which_hotel:
        "Não entendi de qual hotel você fala, então não mudei nada. Diga a cidade, como em “trocar o hotel de Paris”, “cancelar o hotel de Londres” ou “adicionar um hotel em Lyon no dia 14”.",
      one_at_a_time:
        "Não cancelei nada. Em uma viagem com vários hotéis, peça um de cada vez, como em “cancelar o hotel de Londres”, e depois o resto.",
      one_change_at_a_time:
        "São duas mudanças na mesma viagem, e eu faço uma de cada vez, então não fiz nenhuma. Mande uma, como “cancelar o carro”, confirme e depois mande a outra.",
      one_car:
        "Cada viagem só pode ter um carro, e esta já tem, então não mudei nada. Para substituí-lo, diga “trocar o carro para Recife”. Para ter um segundo, diga “nova viagem: alugar um carro em Recife de 10 a 12 de março”.",
      mixed_ways:
        "Não consigo juntar um voo e um trem em uma só ida e volta, então não fiz nada. Peça cada trecho à parte, como “voo de Lisboa para o Porto em 10 de março, só ida” e depois “nova viagem: trem do Porto para Lisboa em 12 de março”.",
      has_hotel_there:
        "Esta viagem já tem hotel nessa cidade em uma dessas noites, então não adicionei outro. Para trocá-lo ou ficar mais, diga “trocar o hotel de Paris” ou “mais uma noite no hotel de Paris”.",
      too_many_hotels: "Esta viagem já tem o máximo de hotéis. Peça este em uma nova viagem.",
      no_such_part: "Esta viagem não tem essa reserva, então não cancelei nada.",
      no_part_to_change:
        "Esta viagem não tem essa reserva, então não mudei nada. Para ir de outro jeito, diga “de trem em vez do voo” ou “um voo em vez do trem”. Para seguir de trem, diga “depois trem para Lyon”.",
      journey_has_begun:
        "O primeiro voo ou trem desta viagem já partiu, então não posso trocar o trajeto todo, e não mudei nada. Para fazer o resto de outro jeito, peça-o à parte, como “nova viagem: voo de Lyon para Paris em 12 de março, só ida”. O que está reservado aqui vale até ser cancelado.",
      change_is_open:
        "Ainda há uma alteração aberta nesta viagem, então não cancelei nada. Use Manter minha reserva e depois peça de novo.",
      policy_changed:
        "A política de viagens mudou desde que isso foi mostrado, então não segui adiante. Veja a viagem de novo, por favor.",
      offer_lapsed:
        "A política de viagens mudou desde que essa opção foi oferecida, então ela não pode ser aceita. O seu pedido continua aguardando resposta.",
      guest_chooses:
        "Quem escolhe e confirma esta viagem é a pessoa convidada, então não mudei nada. Para outros lugares ou datas, cancele e convide de novo.",
      not_for_guests:
        "Isso não faz parte deste convite, então nada mudou. Escolha entre o que está nesta página ou fale com quem convidou você.",
      invitation_lapsed: "Este convite não pode mais ser reservado. Peça um novo à empresa.",
      not_listed:
        "Só quem está no diretório da empresa pode reservar aqui, e não encontro nele quem vai viajar. Peça a inclusão à administração de viagens ou diga “falar com uma pessoa”.",
      cannot_change:
        "Não consigo alterar essa viagem como está. Se ela aguarda aprovação, cancele e peça de novo. Para outra viagem, diga para onde e quando.",
      cannot_cancel:
        "Não consigo cancelar enquanto espero a resposta de um fornecedor. Peça de novo quando eu informar o resultado.",
      nothing_to_answer:
        "Eu não estava esperando por isso. Use os botões da mensagem da viagem ou diga o que mudar.",
      still_booked: "Certo. Não alterei nada: esta viagem continua reservada.",
      still_waiting: "Certo. Não alterei nada: este pedido continua aguardando aprovação.",
      cancellation_is_open:
        "Você pediu para cancelar esta viagem, e isso ainda está em aberto, então não alterei nada. Para alterá-la, use Manter minha reserva e depois peça de novo.",
      car_apart:
        "Esse pedido aguarda aprovação e não pode ser alterado, então vou tratar o carro como uma viagem à parte. Se você o reservar, ele continua reservado mesmo que o pedido seja recusado.",
      hotel_apart:
        "Esse pedido aguarda aprovação e não pode ser alterado, então vou tratar o hotel como uma viagem à parte. Se você o reservar, ele continua reservado mesmo que o pedido seja recusado.",
      language_set: "Vou escrever em português.",
      started_over: "Vamos recomeçar. Para onde e quando você quer ir?",
      welcome_back: "Que bom que voltou. Os novos pedidos vão de novo para você.",
      already_with_desk: "A agência já está com isto e vai falar com você.",
      no_desk:
        "Ainda não há agência nem administração configuradas, então não tenho a quem passar.",
      nudged_lately: "Já enviei um lembrete há menos de uma hora.",
      nothing_waiting: "Nenhuma das suas viagens aguarda aprovação.",
      nothing_to_approve: "Nenhum pedido aguarda sua resposta, então nada mudou.",
      edit_taken: "Você editou o pedido, então li de novo e atualizei a viagem.",
      edit_changes_nothing: "Li sua edição. Ela pede a mesma viagem, então não mudei nada.",
      edit_not_taken:
        "Vi sua edição, mas não mudei nada. Para que eu faça algo, mande uma mensagem nova.",
      edit_too_late:
        "Vi sua edição, mas uma edição não altera mais essa viagem, então não mudei nada. Diga o que quer em uma mensagem nova ou use os botões da viagem.",
      edit_while_waiting:
        "Vi sua edição, mas o pedido já foi enviado para aprovação, então não mudei nada. Para pedir outra coisa, cancele o pedido e mande uma mensagem nova.",
      could_not_read:
        "Algo deu errado ao ler sua última mensagem, e nada foi feito. Envie de novo, por favor.",
      not_done:
        "Não fiz nada quanto a esta parte da mensagem. Se quiser que eu faça, mande só ela.",
      nothing_done: "Tudo bem. Não fiz nada.",
      trip_from_it:
        "Comecei uma viagem para você a partir dessa mensagem. Confira os lugares e as datas antes de reservar.",
      no_trip_in_it:
        "Não encontrei uma viagem nova nessa mensagem. Diga para onde e quando você quer ir ou use o formulário.",
      foreign_language:
        "Só leio português e inglês, e sua mensagem parece estar em outro idioma. Use o formulário ou escreva em um desses dois.",
      already_cancelled: "Esta viagem já estava cancelada.",
      change_dropped:
        "Descartei a alteração e não cancelei nada do que estava reservado. Para cancelar a reserva em si, diga “cancelar a viagem”.",
      change_waits:
        "Há uma alteração em andamento nesta viagem, que precisa ser cancelada antes. Depois, diga “cancelar a viagem” de novo para cancelar a reserva.",
      less_than_a_part:
        "Consigo cancelar uma passagem ou uma estadia inteira, mas não um só trecho ou uma só noite, então não cancelei nada. Uma pessoa pode pedir isso à companhia ou ao hotel. Também posso mudar as datas (“voltar um dia antes”) ou cancelar todos os trechos (“cancelar o voo”).",
      how_to_cancel:
        "Não cancelei nada. Para cancelar, diga “cancelar a viagem”, “cancelar o voo” ou “cancelar o hotel”. Se já houver reserva, mostro antes o que seria reembolsado, e nada é cancelado até você confirmar.",
      how_to_change:
        "Não alterei nada. Diga o que mudar, como “um dia depois” ou “volta na sexta”, ou use Alterar viagem. Se já houver reserva, mostro o custo antes de você confirmar.",
      not_cancelled_on_a_condition:
        "Não cancelo sob condição, então não cancelei nada. Diga “cancelar a viagem” para ver quanto a reserva reembolsaria. Depois disso você ainda pode mantê-la.",
      not_on_a_condition:
        "Não reservo sob condição, então não reservei nada. Confira as condições e decida.",
      started_over_keeping:
        "Vamos recomeçar. Não cancelei nada: suas outras viagens ficam como estão. Para onde e quando você quer ir?",
      retry_by_button: "Não compro nada de novo sem o seu aval. Confira isto e use o botão.",
      nothing_to_retry: "Não há nada para eu tentar de novo. A viagem está assim.",
      nothing_to_check:
        "Não tenho reserva sua para consultar. Se você reservou por fora, ligue para a companhia ou o hotel. Para um novo voo, diga para onde e quando, ou diga “falar com uma pessoa”.",
      supplier_sees_nothing:
        "Acabei de consultar o fornecedor, e ele não informa cancelamento nem novos horários. Os registros dele podem demorar mais que os da companhia ou do hotel. Se avisaram você de outra coisa, ligue para eles com o localizador abaixo. Você também pode me pedir para alterar a viagem, ou dizer “falar com uma pessoa”.",
      supplier_is_silent:
        "Não consegui consultar o fornecedor agora, então o que segue é só o que eu sabia por último. Ligue para a companhia ou o hotel com o localizador abaixo, pergunte de novo em alguns minutos ou diga “falar com uma pessoa”.",
      no_supplier_to_ask:
        "Parte disto não foi reservada em um fornecedor que eu possa consultar, então não consigo verificar. Ligue para a companhia ou o hotel com o localizador abaixo, ou diga “falar com uma pessoa”.",
      erasure_asked:
        "Não apaguei nada: só a administração de viagens pode, então estou passando seu pedido a ela. Ela pode apagar seus dados, o que você escreveu e o que eu enviei. A empresa guarda o custo de cada viagem, sem o seu nome. Para ter uma cópia antes, diga “baixar meus dados”.",
      erasure_by_admin:
        "Não apaguei nada, e não há administração de viagens configurada a quem eu possa pedir. Quem opera o Wayleave na sua empresa pode apagar seus dados com “wayleave privacy erase”. Para ter uma cópia antes, diga “baixar meus dados”.",
    },
    whichTrip: {
      unsure: "Não sei ao certo de qual viagem você fala, então ainda não fiz nada.",
      unknown: (name) =>
        `Não encontro uma viagem sua que corresponda a “${name}”, então não fiz nada.`,
      several: "É uma destas? Cuido de uma por vez.",
      one: "É esta?",
      thisOne: "Esta viagem",
      more: (count) =>
        `E mais ${count}. Você também pode dizer o lugar, a data ou o código da viagem.`,
      chosen: (trip) => `Você escolheu ${trip}.`,
      lapsed: "Essa pergunta já foi encerrada, então nada mudou. Diga de novo o que você quer.",
    },
    erasureWanted: (name, email) =>
      `${name} (${email}) pede que seus dados pessoais sejam apagados. “wayleave privacy erase ${email}” mostra o que seria apagado e o que ficaria, e apaga com --yes.`,
    formIntro: "Conte sobre a sua viagem.",
    console: {
      intro: "Aqui está o seu link para o console. Vale uma vez, por dez minutos. Não o repasse.",
      bySso:
        "O console é para administradores, auditores e o financeiro. Entre nele com a sua conta de trabalho.",
      label: "Abrir o console",
      refusal:
        "O console é para administradores e auditores. Diga “minhas viagens” para ver as suas.",
    },
    done: "Recebido.",
    already: "Já recebi isso.",
    alreadyDecided: "Seu clique não mudou nada.",
    notYours: "Só quem viaja pode fazer isso.",
    notApprover: "Este pedido não aguarda a sua resposta.",
    ownTrip: "Ninguém pode aprovar ou recusar a própria viagem, nem uma que organizou.",
    unknownButton: "Não reconheço esse botão, então nada mudou.",
    stale: (status) =>
      `Esse botão está desatualizado, então nada mudou. Situação da viagem: ${status}.`,
    wrongOrganisation: "Desculpe, este serviço de viagens atende apenas a própria organização.",
    answeringInPrivate: "Vou responder no privado.",
    addTheApp:
      "Ainda não consigo escrever para você em particular. Adicione o app Wayleave para você, e continuamos por lá.",
    helloEveryone:
      "Olá! Sou o Wayleave, a central de viagens da empresa. Mencione-me ou escreva para mim para planejar uma viagem. Os detalhes ficam em particular.",
    pressAgain: "Desculpe, demorei demais para abrir o formulário. Use o botão de novo.",
    fillInAgain: "Abra o formulário e preencha de novo, por favor.",
    couldNotSave: "Não consegui salvar, então nada mudou. Tente de novo em instantes.",
  },
};
